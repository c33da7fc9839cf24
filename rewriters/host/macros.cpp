// Keeps the user's macros away from the code that the rewriter writes.
#include "rewriters/host/steps.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

namespace cuport::host {

bool isMacro(llvm::StringRef name, const Tokens &tokens) {
  return tokens.unit.compiler->getPreprocessor().getIdentifierInfo(name)->hadMacroDefinition();
}

std::string shimFunction(llvm::StringRef name, const Tokens &tokens) {
  return (isMacro(name, tokens) ? "cuport::__" : "cuport::") + name.str();
}

std::string deviceOnlyBody(const Tokens &tokens) {
  return "{ " + shimFunction("deviceOnly", tokens) + "(); }";
}

void undefineMacros(llvm::ArrayRef<Entity> entities, Editor &editor) {
  if (entities.empty())
    return;
  std::string table = "Program TableEntry registerTable ";
  for (const Entity &entity : entities)
    table += entity.opening;

  clang::Preprocessor &preprocessor = editor.tokens.unit.compiler->getPreprocessor();
  std::set<llvm::StringRef> macros;
  auto isLetter = [](char c) { return clang::isAsciiIdentifierContinue(c); };
  for (llvm::StringRef rest = table; !(rest = rest.drop_until(isLetter)).empty();) {
    llvm::StringRef name = rest.take_while(isLetter);
    rest = rest.drop_front(name.size());
    if (preprocessor.isMacroDefined(name))
      macros.insert(name);
  }
  std::string lines;
  for (llvm::StringRef name : macros)
    lines += "#undef " + name.str() + "\n";
  const frontend::SourceFile *main = editor.tokens.unit.mainFile;
  if (!lines.empty())
    editor.replaceText({main, main->text.size(), main->text.size()}, "\n" + lines, "macro");
}

} // namespace cuport::host
