#pragma once

#include <optional>
#include <string_view>

#include <glm/vec4.hpp>

#include "ui/widgets/buttons.h"
#include "ui/widgets/choice.h"
#include "ui/widgets/number_field.h"

namespace glassbox::ui {

// Controls that read and write a field of the scene by its name. The field must exist.

void fieldNumber(const Context& context, const Field& field, const NumberOptions& options = {});
/// A short list of numbers that shares the rest of the line. Each is registered as "FIELD.N".
void fieldNumbers(const Context& context, const Field& field, NumberOptions options = {});
void fieldCheckbox(const Context& context, const Field& field, std::string_view text,
                   const CheckboxOptions& options = {});
void fieldChoice(const Context& context, const Field& field, const ChoiceOptions& options = {});

inline constexpr std::string_view kYoursToDo = "In this exercise, that is yours to do";
/// A button that makes a whole edit, unless that would do an exercise for the learner.
void editButton(const Context& context, std::string_view name, std::string_view text,
                ButtonOptions options, std::function<void(Scene&)> edit);

/// A square of colour that opens a picker. Returns the new colour, in a frame that changes it.
std::optional<glm::dvec4> colourSwatch(const Ui& ui, std::string_view name, glm::dvec4 colour,
                                       bool withAlpha = false);

/// One line of text in the code font. Returns it once it is entered or left, if it has changed.
std::optional<std::string> textField(const Ui& ui, std::string_view name, const std::string& text,
                                     float width);

/// Starts a line of a form: `text` in a column of its own, with the glossary's word for `term`.
void formLabel(const Ui& ui, std::string_view text, std::string_view term = {}, float width = 92);

/// The width of each of `count` controls that share the rest of the line.
float shareOfLine(std::size_t count, float reserved = 0);

}  // namespace glassbox::ui
