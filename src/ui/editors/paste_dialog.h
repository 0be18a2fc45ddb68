#pragma once

#include <optional>
#include <string>
#include <vector>

#include "format/paste.h"
#include "ui/panel.h"

namespace glassbox::ui {

/// Takes numbers copied from anywhere, and shows how they will be read before it applies them.
class PasteDialog {
public:
    /// Starts with the clipboard, if that holds numbers.
    void open(const Scene& scene, const std::string& buffer);
    /// Call in every frame. `mesh` has the buffers that it offers.
    void draw(const Context& context, const Mesh& mesh);

private:
    /// Reads the text, and chooses columns and a type for the target.
    void parse(const Scene& scene);
    void nameColumns(const Scene& scene, std::size_t count);
    /// Makes `result_` from what was read and chosen, or says in `problem_` why it cannot.
    void build(const Scene& scene);
    void drawChoices(const Context& context, const Mesh& mesh);
    void drawOutcome(const Context& context);

    bool opening_ = false;
    bool fromClipboard_ = false;  ///< The text came unasked, and has not been edited.
    std::string target_, text_;
    Comma comma_ = Comma::AsShown;
    std::optional<PastedData> data_;
    std::vector<std::string> columns_;
    std::vector<Scalar> types_;
    bool setsPointers_ = true;
    std::optional<Buffer> result_;
    std::string problem_;
    bool asksAboutComma_ = false;
};

}  // namespace glassbox::ui
