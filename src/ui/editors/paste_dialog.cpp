#include "ui/editors/paste_dialog.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "scene/edit_layout.h"
#include "scene/edit_parts.h"
#include "scene/edit_vertices.h"
#include "scene/keys.h"
#include "ui/editors/buffer_menu.h"
#include "ui/widgets/field_controls.h"

namespace glassbox::ui {
namespace {

constexpr const char* kPasteTitle = "Paste data";

bool holdsIndices(const Scene& scene, const std::string& buffer) {
    return std::ranges::count(scene.meshes, buffer, &Mesh::indexBuffer) > 0;
}

void drawPastePreview(const Context& context, const Buffer& buffer, std::size_t rowLength) {
    const std::size_t rows = (buffer.size() + rowLength - 1) / rowLength;
    const Palette& colours = context.theme.colours();
    const FontScope font(context.theme, Font::Code, kSmallText);
    if (!ImGui::BeginTable("preview", static_cast<int>(rowLength) + 1,
                           ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY |
                               ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedSame |
                               ImGuiTableFlags_NoSavedSettings)) {
        return;
    }
    const auto cell = [&](std::string_view text, ImU32 colour) {
        ImGui::TableNextColumn();
        ImGui::Dummy({smallTextPx(context.theme, 58), ImGui::GetFontSize()});
        drawTextIn(lastItemRect(), text, colour, 1);
    };
    if (!buffer.columns.empty()) {
        ImGui::TableSetupScrollFreeze(1, 1);
        cell({}, colours.muted);
        for (const std::string& name : buffer.columns) cell(name, colours.accent);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows));
    while (clipper.Step()) {
        for (std::size_t row = clipper.DisplayStart; std::cmp_less(row, clipper.DisplayEnd);
             ++row) {
            ImGui::TableNextRow();
            cell(std::to_string(row), colours.muted);
            for (std::size_t i = row * rowLength;
                 i < std::min((row + 1) * rowLength, buffer.size()); ++i) {
                cell(fmt::format("{:.6g}", buffer.value(i)), colours.text);
            }
        }
    }
    ImGui::EndTable();
}

/// The dialog fills itself from the clipboard, and the habitual Ctrl+V must not double the rows.
int undoSecondPaste(ImGuiInputTextCallbackData* field) {
    std::string before = *static_cast<const std::string*>(field->UserData);
    const int added = field->BufTextLen - static_cast<int>(before.size());
    std::erase(before, '\r');  // As ImGui does with what is pasted.
    const auto length = static_cast<int>(before.size());
    if (length > 1 && added == length && field->CursorPos >= length &&
        before == std::string_view(field->Buf + field->CursorPos - length, length)) {
        field->DeleteChars(field->CursorPos - length, length);
    }
    return 0;
}

}  // namespace

void PasteDialog::open(const Scene& scene, const std::string& buffer) {
    *this = {};
    opening_ = true;
    target_ = buffer;
    if (const char* clipboard = ImGui::GetClipboardText()) text_ = clipboard;
    parse(scene);
    fromClipboard_ = data_ || asksAboutComma_;
    if (fromClipboard_) return;
    text_.clear();
    problem_.clear();
}

void PasteDialog::parse(const Scene& scene) {
    data_.reset();
    result_.reset();
    problem_.clear();
    asksAboutComma_ = false;
    if (text_.empty()) return;
    try {
        data_ = parsePaste(text_, comma_);
    } catch (const PasteError& error) {
        problem_ = error.what();
        asksAboutComma_ = error.needsComma;
        return;
    }
    const Buffer& old = *findByName(scene.buffers, target_);
    columns_.clear();
    types_ = data_->type ? std::vector{*data_->type} : old.types();
    if (!holdsIndices(scene, target_)) {
        nameColumns(scene, data_->columns > 0 ? data_->columns : valuesPerVertex(scene, old));
        if (data_->names.size() == columns_.size()) columns_ = data_->names;
    } else if (!data_->type && std::ranges::max(data_->values) > rangeOf(types_[0]).highest) {
        types_ = {Scalar::U32};
    }
    build(scene);
}

void PasteDialog::nameColumns(const Scene& scene, std::size_t count) {
    columns_ = findByName(scene.buffers, target_)->columns;
    count = std::min<std::size_t>(count, kMaxColumns);
    // Further columns are likeliest to be what the mesh has in its other buffers.
    for (const Mesh& mesh : scene.meshes) {
        if (columns_.empty() || !readsBuffer(mesh, target_)) continue;
        for (const std::size_t other : vertexBuffersOf(scene, mesh)) {
            for (const std::string& name : scene.buffers[other].columns) {
                if (std::ranges::count(columns_, name) == 0) columns_.push_back(name);
            }
        }
    }
    while (columns_.size() < count) columns_.push_back(fmt::format("c{}", columns_.size() + 1));
    columns_.resize(count);
}

void PasteDialog::build(const Scene& scene) {
    result_.reset();
    problem_.clear();
    const std::vector<double>& values = data_->values;
    if (types_.size() != columns_.size()) types_.resize(1);
    if (!holdsIndices(scene, target_) && values.size() % columns_.size() != 0) {
        problem_ = fmt::format("{} do not make whole rows of {}: {} left over. Set the columns.",
                               counted(values.size(), "number"), columns_.size(),
                               values.size() % columns_.size());
        return;
    }
    try {
        for (std::size_t i = 0; i < values.size(); ++i) {
            requireFit(types_[i % types_.size()], values[i]);
        }
        result_.emplace(target_, columns_, types_, values);
    } catch (const FieldError& error) {
        problem_ = error.what();
    }
}

void PasteDialog::drawChoices(const Context& context, const Mesh& mesh) {
    const Scene& scene = context.scene;
    std::vector<std::string> buffers;
    for (const std::size_t i : vertexBuffersOf(scene, mesh))
        buffers.push_back(scene.buffers[i].name);
    if (!mesh.indexBuffer.empty()) buffers.push_back(mesh.indexBuffer);
    formLabel(context, "Into", {}, 64);
    if (const auto picked = choice(context, "paste.buffer", target_, buffers, {.glTerms = false})) {
        target_ = *picked;
        parse(scene);
    }

    ImGui::BeginDisabled(!data_);
    ImGui::SameLine();
    formLabel(context, "stored as", {}, 60);
    const std::vector<Scalar>& types = data_ ? types_ : findByName(scene.buffers, target_)->types();
    if (const auto type = choice(context, "paste.type",
                                 types.size() > 1 ? "mixed" : nameOf(types[0]), allNames<Scalar>(),
                                 {.width = smallTextPx(context.theme, 70), .glTerms = false})) {
        types_ = {*parseName<Scalar>(*type)};
        build(scene);
    }
    if (!holdsIndices(scene, target_)) {
        formLabel(context, "Columns", {}, 64);
        NumberOptions options = wholeNumber(0, 1);
        options.lowest = 1;
        options.highest = kMaxColumns;
        if (const auto count = numberField(context, "paste.columns",
                                           static_cast<double>(columns_.size()), options)) {
            nameColumns(scene, static_cast<std::size_t>(*count));
            build(scene);
        }
        ImGui::SameLine();
        const auto typed = textField(context, "paste.names", joinNames(columns_), shareOfLine(1));
        if (typed && !splitNames(*typed).empty()) {
            columns_ = splitNames(*typed);
            build(scene);
        }
    }
    ImGui::EndDisabled();
}

void PasteDialog::drawOutcome(const Context& context) {
    if (result_) {
        const bool isIndices = columns_.empty();
        caption(context,
                isIndices ? counted(result_->size(), "index")
                          : fmt::format("{} of {}, {} each", counted(result_->rowCount(), "vertex"),
                                        counted(columns_.size(), "number"),
                                        counted(result_->rowBytes(), "byte")));
        context.fields.add("paste.summary");
        drawPastePreview(context, *result_, isIndices ? 3 : columns_.size());
    } else if (problem_.empty()) {
        caption(context, "The rows and columns appear here before anything is changed.");
    } else {
        paragraph(problem_, context.theme.colours().error.ink);
        context.fields.add("paste.problem");
    }
    if (!asksAboutComma_) return;
    const bool separates = button(context, "paste.separator", "1,5 is two numbers");
    const bool decimal = button(context, "paste.decimal", "1,5 is one and a half", {.flows = true});
    if (separates || decimal) {
        comma_ = decimal ? Comma::Decimal : Comma::Separator;
        parse(context.scene);
    }
}

void PasteDialog::draw(const Context& context, const Mesh& mesh) {
    const bool opened = std::exchange(opening_, false);
    if (opened) ImGui::OpenPopup(kPasteTitle);
    const Theme& theme = context.theme;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(
        {std::min(theme.px(620), screen.x * 0.95F), std::min(theme.px(520), screen.y * 0.95F)});
    if (!ImGui::BeginPopupModal(
            kPasteTitle, nullptr,
            ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        return;
    }
    bool closes = !findByName(context.scene.buffers, target_);
    if (!closes) {
        sectionHeading(context, kPasteTitle);
        caption(context,
                fromClipboard_
                    ? "This is what the clipboard holds: there is no need to paste it."
                    : "An array from C, C++ or JavaScript, cells of a spreadsheet, or CSV.");
        {
            const FontScope font(theme, Font::Code, kSmallText);
            if (opened) ImGui::SetKeyboardFocusHere();
            // Pasted cells have tabs between them, but ImGui focuses no field that takes tabs.
            const int flags = ImGui::IsAnyItemActive() ? ImGuiInputTextFlags_AllowTabInput : 0;
            std::string before = text_;
            if (ImGui::InputTextMultiline("##text", &text_, {-1, ImGui::GetWindowHeight() * 0.25F},
                                          flags | ImGuiInputTextFlags_CallbackEdit, undoSecondPaste,
                                          &before)) {
                fromClipboard_ &= text_ == before;
                comma_ = Comma::AsShown;
                parse(context.scene);
            }
            context.fields.add("paste.text");
        }
        drawChoices(context, mesh);
        ImGui::BeginChild("outcome", {0, -ImGui::GetFrameHeightWithSpacing()},
                          ImGuiChildFlags_NavFlattened);
        drawOutcome(context);
        ImGui::EndChild();

        const std::string_view matching = holdsIndices(context.scene, target_)
                                              ? "Set the index type to match"
                                              : "Set the pointers to match";
        if (checkbox(context, "paste.pointers", matching, setsPointers_))
            setsPointers_ = !setsPointers_;
        alignRightIfFits(buttonWidth(context, "Cancel") + buttonWidth(context, "Replace") +
                         ImGui::GetStyle().ItemSpacing.x);
        closes = button(context, "paste.cancel", "Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape);
        ImGui::SameLine();
        if (button(context, "paste.apply", "Replace",
                   {.kind = ButtonKind::Primary, .enabled = result_.has_value()})) {
            context.edits.change([buffer = *result_, pointers = setsPointers_](Scene& scene) {
                pointers ? replaceBufferAndReaders(scene, buffer) : replaceBuffer(scene, buffer);
            });
            closes = true;
        }
    }
    if (closes) {
        ImGui::CloseCurrentPopup();
        *this = {};
    }
    ImGui::EndPopup();
}

}  // namespace glassbox::ui
