// The part of the assembler that notes which keys may lie in what could not be read, so that a reference to one of them
// is unknown and not a second finding.
#include <algorithm>

#include "base/text.h"
#include "database/value_text.h"
#include "load/assembler.h"
#include "load/scalar.h"

namespace tabard {

void Assembler::note_loss(std::size_t layer) {
  content_.is_incomplete = true;
  if (!lossy_layer_) lossy_layer_ = layer;
}

void Assembler::lose_everything() {
  note_loss(0);
  content_.losses.add_anything();
}

void Assembler::lose_text(std::string_view text) {
  if (table_.span_first || !std::ranges::all_of(table_.key, [](const Field* part) { return is_spelt_out(*part); }))
    content_.losses.add_anything();
  content_.losses.add_text(text);
  if (table_.missing_is_zero) content_.losses.add_text("0");
}

void Assembler::lose_key(const Record& record) {
  std::vector<std::string> parts;
  for (const Field* field : table_.key) {
    const Value& cell = record[field->index];
    const SourceFile* file = cell.is(ValueKind::unknown) ? sources_.file_at(cell.position) : nullptr;
    if (cell.is_known()) {
      parts.push_back(cell.is_present() ? to_text(cell, *field->type) : "");
    } else if (file == nullptr) {
      // It may stand in the record under a misspelt name.
      keyless_ = record.position;
      return;
    } else {
      parts.emplace_back(file->text_in(cell.range()));
      // A program or a formula could give any key.
      const CellMark* mark = file->cell_at(cell.position);
      if (file->format->is_code() ||
          (mark != nullptr && (mark->kind == CellKind::error || mark->kind == CellKind::uncomputed)))
        content_.losses.add_anything();
    }
  }
  content_.losses.add_key(replace_all(join(parts, ","), "\"", ""));
}

void Assembler::close_keyless(Position next) {
  const Position start = std::exchange(keyless_, Position::none);
  const SourceFile* file = sources_.file_at(start);
  if (file == nullptr) return content_.losses.add_anything();
  const bool is_followed = next > start && sources_.file_at(next) == file;
  content_.losses.add_text(is_followed ? file->text_in({start, next})
                                       : std::string_view(file->text).substr(file->offset(start)));
}

}  // namespace tabard
