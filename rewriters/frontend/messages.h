// Turns Clang's errors into ours.
#pragma once

#include "rewriters/frontend/templates.h"
#include "rewriters/ir/diagnostics.h"

#include "clang/Basic/Diagnostic.h"

namespace cuport::frontend {

/// Keeps the errors that nvcc would give too, and names the library or call behind a missing
/// header or name. Warnings are left to the host compiler.
class Messages : public clang::DiagnosticConsumer {
public:
  Messages(const Unit &unit, Repairs &repairs) : unit(unit), repairs(repairs) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &message) override;

  /// Each error is followed by its notes.
  std::vector<cuport::Diagnostic> errors;
  TemplateErrors inTemplates;

private:
  const Unit &unit;
  Repairs &repairs;
  unsigned errorCount = 0;
  unsigned notesLeft = 0;
  /// Where the last error went; null if it was forgiven.
  std::vector<cuport::Diagnostic> *latest = nullptr;
};

} // namespace cuport::frontend
