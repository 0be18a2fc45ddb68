#include "ui/editors/call_caption.h"

#include "codegen/listing.h"
#include "ui/widgets/glossary.h"
#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

std::string firstCallText(const Context& context, const Field& part, bool (*isOfKind)(GlFunction)) {
    constexpr ItemId kMostSearched = 1000;
    if (itemCount(context.scene) > kMostSearched) return {};
    const Frame& frame = *context.frame();
    for (std::size_t i = 0; i < frame.size(); ++i) {
        if (!isOfKind(frame[i].call.function)) continue;
        if (!isWithin(fieldOf(context.drawnScene, frame, frame[i]), part)) continue;
        return plainText(Listing(context.drawnScene, frame).statement(frame[i]));
    }
    return {};
}

}  // namespace

void CallCaption::draw(const Context& context, const Field& part, bool (*isOfKind)(GlFunction)) {
    if (revision_ != context.revision || part_ != part || profile_ != context.profile) {
        profile_ = context.profile;
        revision_ = context.revision;
        part_ = part;
        text_ = firstCallText(context, part, isOfKind);
    }
    if (text_.empty()) return;
    const FontScope font(context.theme, Font::Code, kSmallText);
    // Room for a second line, so that the controls below stay put as the numbers change.
    const float top = ImGui::GetCursorPosY();
    const float width = ImGui::GetContentRegionAvail().x;
    paragraph(text_, context.theme.colours().muted);
    termTooltip(context, std::string_view(text_).substr(0, text_.find('(')));
    if (textWidth(std::string(80, '0')) > width &&
        ImGui::GetItemRectSize().y < 1.5F * ImGui::GetFontSize()) {
        ImGui::SetCursorPosY(top);
        ImGui::Dummy({0, 2 * ImGui::GetFontSize()});
    }
}

}  // namespace glassbox::ui
