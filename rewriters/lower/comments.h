// Finds the user's comments by position, so that they can travel with the code.
#pragma once

#include "rewriters/ir/type.h"

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseSet.h"

#include <map>

namespace clang {
class ASTContext;
} // namespace clang

namespace cuport::lower {

/// Each comment is handed out once, until `forget`. Library headers have none.
class CommentFinder {
public:
  explicit CommentFinder(const clang::ASTContext &ast) : ast(ast) {}

  /// The comments and blank lines between the token at `location` and the one before it.
  std::vector<std::string> before(clang::SourceLocation location);
  std::vector<std::string> within(clang::SourceRange range);
  /// What follows the token at `location`, and any `;` or `,`, on its line.
  std::string after(clang::SourceLocation location);
  /// For a declaration: the comments on the lines directly above it, and at the end of its last.
  ir::Comments around(clang::SourceRange range);
  /// The comments that open the main file, unless they are about the first declaration.
  std::vector<std::string> heading();

  /// Lets another instantiation of a template have the same comments.
  void forget() { taken.clear(); }

private:
  struct Comment {
    unsigned begin, end;
    /// The start of the nearest token before it that is not `;` or `,`, and of the next token.
    unsigned previous, next;
    bool startsLine;
  };
  struct File {
    llvm::StringRef text;
    std::vector<Comment> comments;
  };

  const clang::ASTContext &ast;
  std::map<clang::FileID, File> files;
  llvm::DenseSet<const Comment *> taken;

  std::pair<const File *, unsigned> find(clang::SourceLocation location);
  File scan(clang::FileID id) const;
  std::vector<std::string> before(const File &file, unsigned offset, bool ownLinesOnly);
  std::string take(const File &file, const Comment &comment);
};

} // namespace cuport::lower
