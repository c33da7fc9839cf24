// The destructors that run on each way out of a scope.
//
// A jump that leaves a few objects destroys them where it stands. One that leaves many goes to the
// end of their scope, where the destructors stand once, and goes on from there. Otherwise N objects
// and N returns would make N * N calls.
#include "rewriters/lower/body.h"

#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using ir::Block;
using ir::Op;
using ir::Stmt;
using ir::Type;

namespace {

constexpr size_t mostDestructorsInPlace = 8;

bool endsInJump(const Block &block) {
  return !block.empty() && block.back()->kind >= Stmt::Break && block.back()->kind <= Stmt::Goto;
}

} // namespace

Block Body::scope(llvm::function_ref<void(Block &)> fill) {
  llvm::SaveAndRestore location(b.location);
  size_t depth = cleanups.size();
  Block block;
  fill(block);
  if (std::vector<Jump> leaving = takeJumpsOutOf(depth); !leaving.empty())
    shareDestructors(depth, leaving, block);
  else if (!endsInJump(block))
    leaveScopes(depth, block);
  cleanups.resize(depth);
  return block;
}

void Body::leaveScopes(size_t depth, Block &out, const clang::VarDecl *kept) {
  for (const Cleanup &cleanup : llvm::reverse(llvm::drop_begin(cleanups, depth)))
    if (!kept || cleanup.owner != kept)
      llvm::append_range(out, ir::Cloner(b.module).clone(Block{cleanup.statement}));
}

void Body::addJump(Jump jump, Block &out) {
  jump.from = cleanups.size();
  if (jump.from > jump.to + mostDestructorsInPlace)
    longJumps.push_back(jump);
  else if (jump.target)
    gotos.push_back({jump.statement, jump.target, cleanups});
  else
    leaveScopes(jump.to, out, jump.kept);
  out.push_back(jump.statement);
}

std::vector<Body::Jump> Body::takeJumpsOutOf(size_t depth) {
  std::vector<Jump> leaving;
  while (!longJumps.empty() && longJumps.back().from > depth) {
    Jump jump = longJumps.pop_back_val();
    // A label that is still to come has a depth of 0, and lies outside.
    if (jump.target && labels[jump.target].second > depth)
      jump.to = labels[jump.target].second;
    if (jump.to > depth && jump.from <= jump.to + mostDestructorsInPlace)
      gotos.push_back(
          {jump.statement, jump.target, llvm::ArrayRef(cleanups).take_front(jump.from)});
    else
      leaving.push_back(jump);
  }
  std::ranges::reverse(leaving);
  return leaving;
}

void Body::shareDestructors(size_t depth, llvm::ArrayRef<Jump> leaving, Block &out) {
  if (!chosenExit)
    chosenExit = b.variable("way_out", Type::Int);
  bool fallsThrough = !endsInJump(out);
  if (fallsThrough)
    out.push_back(b.set(chosenExit, b.integer(0)));
  auto test = [&](Op op, size_t way) {
    return b.binary(op, b.use(chosenExit), b.integer(way + 1));
  };

  std::vector<Jump> ways;
  std::vector<ir::Label *> entries(cleanups.size());
  for (const Jump &jump : leaving) {
    llvm::SaveAndRestore location(b.location, jump.statement->location);
    Stmt &stmt = *jump.statement;
    Block block;
    if (stmt.expr && (!returned || stmt.expr->variable != returned)) {
      returned = returned ? returned : b.variable("returned", function.result);
      block.push_back(b.set(returned, stmt.expr));
    }
    size_t way = llvm::find_if(ways,
                               [&](const Jump &other) {
                                 return other.statement->kind == stmt.kind &&
                                        other.target == jump.target && other.kept == jump.kept;
                               }) -
                 ways.begin();
    if (way == ways.size()) {
      Stmt *onward = b.statement(stmt.kind, stmt.expr ? b.use(returned) : nullptr);
      onward->label = stmt.label;
      ways.emplace_back(jump).statement = onward;
    }
    const clang::VarDecl *owner = cleanups[jump.from - 1].owner;
    ir::Label *&entry = entries[jump.from - 1];
    entry = entry ? entry : b.label("destroy_" + (owner ? owner->getName() : "object"));
    llvm::append_values(block, b.set(chosenExit, b.integer(way + 1)),
                        b.labelled(Stmt::Goto, entry));
    Stmt *replacement = b.statement(Stmt::Scope, nullptr, std::move(block));
    replacement->comments = stmt.comments;
    stmt = *replacement;
  }

  for (; cleanups.size() > depth; cleanups.pop_back()) {
    // A `goto` back to a label in this scope leaves only the objects after that.
    for (auto [way, jump] : llvm::enumerate(ways))
      if (jump.to == cleanups.size())
        out.push_back(b.ifThen(test(Op::Equal, way), {jump.statement}));
    if (ir::Label *entry = entries[cleanups.size() - 1])
      out.push_back(b.labelled(Stmt::Target, entry));
    Block destroy;
    leaveScopes(cleanups.size() - 1, destroy);
    for (auto [way, jump] : llvm::enumerate(ways))
      if (jump.kept && jump.kept == cleanups.back().owner)
        destroy = {b.ifThen(test(Op::NotEqual, way), destroy)};
    llvm::append_range(out, destroy);
  }
  for (auto [way, jump] : llvm::enumerate(ways)) {
    if (jump.to > depth)
      continue;
    Block onward;
    addJump(jump, onward);
    if (fallsThrough || way + 1 < ways.size())
      onward = {b.ifThen(test(Op::Equal, way), onward)};
    llvm::append_range(out, onward);
  }
}

void Body::finishJumps() {
  for (Goto &jump : gotos) {
    Block block;
    cleanups = std::move(jump.cleanups);
    leaveScopes(std::min(labels[jump.target].second, cleanups.size()), block);
    if (block.empty())
      continue;
    block.push_back(b.module.make(*jump.statement));
    *jump.statement = *b.statement(Stmt::Scope, nullptr, std::move(block));
  }
  for (ir::Variable *variable : {chosenExit, returned})
    if (variable)
      function.body.insert(function.body.begin(), b.declare(variable));
}

} // namespace cuport::lower
