# Most of a file's compile time goes to the headers of Clang, LLVM and the standard library, so each
# set is compiled once.
set(standard_headers
  algorithm array atomic chrono cmath condition_variable cstring deque fstream functional map memory
  mutex optional set sstream string thread unordered_map variant vector)
set(llvm_headers ${standard_headers}
  llvm/ADT/APFloat.h llvm/ADT/DenseSet.h llvm/ADT/MapVector.h llvm/ADT/STLExtras.h
  llvm/ADT/SetVector.h llvm/ADT/StringExtras.h llvm/ADT/StringSet.h llvm/Support/FileSystem.h
  llvm/Support/FormatVariadic.h llvm/Support/MemoryBuffer.h llvm/Support/Path.h
  llvm/Support/Regex.h llvm/Support/raw_ostream.h)
set(clang_headers ${llvm_headers}
  clang/AST/ASTContext.h clang/AST/Attr.h clang/AST/DeclTemplate.h clang/AST/ExprCXX.h
  clang/AST/RecordLayout.h clang/AST/StmtCXX.h clang/Basic/SourceManager.h clang/Lex/Lexer.h
  clang/Lex/Preprocessor.h)

# The targets must have the same compile options. The first must not depend on the others.
function(cuport_precompile headers first)
  list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${first} PRIVATE ${headers})
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM ${first})
  endforeach()
endfunction()

cuport_precompile("${standard_headers}" cuport-shim)
cuport_precompile("${llvm_headers}" cuport-ir cuport-ptx cuport-passes cuport-opencl cuport-image
  cuport-terms cuport-port cuport-device cuport-explain cuport-verify cuport-support cuport)
cuport_precompile("${clang_headers}" cuport-lower cuport-frontend cuport-host)
