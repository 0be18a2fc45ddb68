#include "ui/shell/shell.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <imgui_internal.h>

#include "ui/shell/actions.h"
#include "ui/shell/key_chords.h"
#include "ui/shell/popups.h"
#include "ui/shell/spotlight.h"

namespace glassbox::ui {
namespace {

/// ImGui sizes new windows and tables from what they held in the frames before.
constexpr int kFramesToSettle = 3;
constexpr double kWatchSeconds = 0.5;
constexpr double kTooltipSeconds = 0.45;
// ImGui measures a whole line, which for 24-pixel type in the text face is this high.
constexpr float kSmallestPresentedText = 29;

bool isAnyInputHeld() {
    for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_NamedKey_END; ++key) {
        if (ImGui::IsKeyDown(static_cast<ImGuiKey>(key))) return true;
    }
    return false;
}

/// Any key or click ends a blank screen, and does nothing else.
bool wakesBlankScreen() {
    for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_NamedKey_END; ++key) {
        if (ImGui::IsKeyPressed(static_cast<ImGuiKey>(key), false)) return true;
    }
    return false;
}

/// ImGui keeps a sideways scroll bar for good once it has come and gone twice in eight frames,
/// which panes that are finding their size can cause.
void releaseScrollBars() {
    for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
        window->ScrollbarXStabilizeToggledHistory = 0;
    }
}

void letGoOfControl() {
    ImGui::ClearActiveID();
    // Or a text field would hand in its text once more in the next frame.
    ImGui::GetCurrentContext()->InputTextDeactivatedState.ID = 0;
}

/// A large window gets larger type, and not only more empty room.
float scaleForWindow(ImVec2 size) {
    if (size.x >= 1860 && size.y >= 960) return 1.25F;
    return size.x >= 1560 && size.y >= 840 ? 1.125F : 1;
}

}  // namespace

Shell::Shell(Catalog& catalog, Display& display, Host& host, const std::optional<Opened>& start)
    : host_(&host),
      workspace_(catalog, display, host.storage(), start),
      documents_(workspace_, screen_, host),
      desk_{workspace_, screen_, documents_},
      queue_(desk_) {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    // A blinking cursor would need frames when nothing is happening.
    io.ConfigInputTextCursorBlink = false;
}

void Shell::openFiles(std::vector<std::filesystem::path> files) {
    queue_.later([files = std::move(files)](const Desk& desk) { desk.documents.open(files); });
    framesOwed_ = kFramesToSettle;
}

void Shell::openArgument(const std::string& argument) {
    queue_.later([argument](const Desk& desk) {
        desk.workspace.open(desk.workspace.catalog().open(argument));
    });
    framesOwed_ = kFramesToSettle;
}

bool Shell::needsWatching() const {
    return host_->storage().needsPolling() || workspace_.catalog().watchesFiles() ||
           documents_.hasFile();
}

void Shell::watch(double now) {
    if (now < nextWatch_ || (nextWatch_ > 0 && !needsWatching())) return;
    nextWatch_ = now + kWatchSeconds;
    const std::uint64_t stored = host_->storage().revision(),
                        revision = workspace_.derived().revision();
    const std::vector<std::size_t> reloaded = workspace_.reloadLessons();
    if (!reloaded.empty())
        screen_.notify("Reloaded " + workspace_.catalog().title(reloaded.front()));
    workspace_.followOthers();
    const bool fileChanged = documents_.watchFile();
    sceneReplaced_ |= workspace_.derived().revision() != revision;
    if (sceneReplaced_ || fileChanged || !reloaded.empty() || host_->storage().revision() != stored)
        framesOwed_ = kFramesToSettle;
}

std::optional<double> Shell::nextTimer() const {
    std::optional<double> next;
    const auto consider = [&](std::optional<double> time) {
        if (time && (!next || *time < *next)) next = time;
    };
    consider(tooltipAt_);
    consider(workspace_.settlesAt());
    if (!screen_.notice.empty() && !screen_.noticeHeld) consider(screen_.noticeUntil);
    if (!screen_.revealed.empty()) consider(screen_.revealedUntil);
    return next;
}

bool Shell::attend(double now) {
    screen_.now = now;
    watch(now);
    Autosave& autosave = workspace_.autosave();
    // Writing out a large scene would make a drag stutter.
    if (!workspace_.settlesAt() || !workspace_.derived().isLarge()) autosave.attend(now);
    const std::optional<double> timer = nextTimer();
    const bool news =
        saveFailure_ != autosave.failure() || lessonMistake_ != workspace_.catalog().mistake();
    saveFailure_ = autosave.failure();
    lessonMistake_ = workspace_.catalog().mistake();
    if (news || (timer && now >= *timer)) framesOwed_ = kFramesToSettle;
    return framesOwed_ > 0;
}

double Shell::rest(double now) const {
    if (framesOwed_ > 0) return 0;
    constexpr double kNever = std::numeric_limits<double>::infinity();
    const double nextWatch = needsWatching() ? nextWatch_ : kNever;
    return std::min({nextTimer().value_or(kNever), workspace_.autosave().due().value_or(kNever),
                     nextWatch}) -
           now;
}

glm::vec4 Shell::background() const {
    if (screen_.blank) return {0, 0, 0, 1};
    const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(theme_.colours().background);
    return {colour.x, colour.y, colour.z, 1};
}

void Shell::applyTheme(float contentScale) {
    const Settings& settings = workspace_.settings();
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float zoom =
        std::clamp(static_cast<float>(settings.zoomPercent) / 100, kMinZoom, kMaxZoom);
    if (screen_.presenting) {
        // The same slide on any projector, whose type is never too small for the back row.
        const float fit = std::min(display.x / 1000, display.y / 580);
        theme_.apply(settings.dark, std::max({1.4F, fit, zoom}), kSmallestPresentedText);
    } else {
        const float window = scaleForWindow({display.x / contentScale, display.y / contentScale});
        theme_.apply(settings.dark, zoom * contentScale * window);
    }
}

Shell::Slide Shell::slide() const {
    const StepWork& work = workspace_.work();
    return {workspace_.visit(), work.stop, work.progress.revealed, screen_.presenting};
}

void Shell::followWorkspace() {
    const Slide before = std::exchange(staged_, slide());
    if (staged_.visit != before.visit) {
        panes_.stage(desk_);
    } else if (staged_.revealed != before.revealed) {
        screen_.stageQuestion(workspace_.work());
    } else if (staged_.stop != before.stop) {
        screen_.stageStop(workspace_.work());
    }
    for (Autosave::Notice& notice : workspace_.autosave().takeNotices()) {
        if (notice.lasts) {
            screen_.messages.push_back(std::move(notice.text));
        } else {
            screen_.notify(std::move(notice.text));
        }
    }
    if (std::exchange(sceneReplaced_, false) && !ImGui::GetTopMostPopupModal()) letGoOfControl();
    if (screen_.now >= screen_.noticeUntil && !screen_.noticeHeld) screen_.notice.clear();
    if (screen_.now >= screen_.revealedUntil) screen_.revealed.clear();
}

ShellContext Shell::context() {
    const bool revealing = screen_.seekingFrames == Screen::kSeekingFrames;
    AnalysisCache& derived = workspace_.derived();
    return {{{theme_, fields_, workspace_.viewing().view.profile},
             workspace_.scene(),
             derived.revision(),
             derived.drawnScene(),
             workspace_.viewing(),
             revealing ? std::string_view(screen_.sought) : std::string_view(),
             workspace_.inGesture(),
             workspace_.findingsHeld(),
             workspace_.solving(),
             screen_.presenting,
             false,
             workspace_.work().paused(),
             workspace_.display(),
             queue_,
             derived},
            desk_,
            queue_};
}

bool Shell::handleEscape(const Before& before) {
    if (!ImGui::IsKeyPressed(ImGuiKey_Escape, ImGuiInputFlags_None, ImGuiKeyOwner_Any))
        return false;
    if (before.active != 0) return true;
    if (before.popup) return false;
    if (screen_.presenting) {
        screen_.presenting = false;
    } else {
        queue_.select({});
    }
    return false;
}

void Shell::drawInterface() {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("Glassbox", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
    const ShellContext now = context();
    handleKeys(now);
    panes_.draw(now);
    workDialog_.draw(now);
    drawPopups(now);
    ImGui::End();
}

void Shell::applyRequests(const Before& before, bool cancelled) {
    if (cancelled) {
        letGoOfControl();
        queue_.dropEdits();
        if (workspace_.inGesture()) screen_.notify("Cancelled. Redo brings it back.");
        workspace_.cancelGesture();
    }
    // An item's last edit may come in the frame that lets go of it.
    const ImGuiID active = ImGui::GetActiveID();
    if (before.active != 0 || active != 0) workspace_.beginGesture();
    if (fields_.typing.takenBack) {
        queue_.dropEdits();
        workspace_.rewindGesture();
    }
    queue_.applyEdits();
    if (ImGui::TempInputIsActive(before.active) || !fields_.typing.refusal.empty())
        refusal_ = fields_.typing.refusal;
    if (active != before.active && !refusal_.empty() && !cancelled) screen_.notify(refusal_);
    if (active != before.active) refusal_.clear();
    if (active == 0 || (before.active != 0 && before.active != active)) workspace_.endGesture();

    queue_.applyCommands();
    documents_.browser().finish();
    if (workspace_.visit() != staged_.visit) letGoOfControl();
    if (std::exchange(fullScreen_, screen_.presenting) != screen_.presenting) {
        host_->setFullScreen(screen_.presenting);
    }
}

void Shell::drawLate() {
    const ShellContext now = context();
    panes_.paint(now);
    const Field& spotlight = screen_.spotlight;
    outlineField(now, spotlight, true);
    if (screen_.revealed != spotlight) outlineField(now, screen_.revealed, true);
    if (!faulty_.empty() && faulty_ != spotlight) outlineField(now, faulty_, false);
}

void Shell::scheduleFrames(bool changed, bool input) {
    const ImGuiContext& imgui = *ImGui::GetCurrentContext();
    const ImVec2 size = imgui.IO.DisplaySize;
    const bool resized = size.x != displaySize_.x || size.y != displaySize_.y;
    displaySize_ = size;
    if (tooltipAt_ && screen_.now >= *tooltipAt_) tooltipAt_.reset();
    if (input) tooltipAt_ = screen_.now + kTooltipSeconds;

    framesOwed_ = changed || resized || input ? kFramesToSettle - 1 : std::max(0, framesOwed_ - 1);
    const bool fading = imgui.DimBgRatio > 0 && imgui.DimBgRatio < 1;
    if (queue_.takeFrameRequest() || fading || screen_.seekingFrames > 0 || isAnyInputHeld() ||
        (workspace_.animating() && !screen_.blank)) {
        framesOwed_ = std::max(framesOwed_, kFramesToSettle - 1);
    }
}

bool Shell::pass(float contentScale) {
    followWorkspace();
    applyTheme(contentScale);
    const Before before{ImGui::GetActiveID(), !ImGui::GetCurrentContext()->OpenPopupStack.empty()};
    keepChordsWhole();
    releaseScrollBars();
    ImGui::NewFrame();
    fields_.clear();
    if (screen_.blank) {
        screen_.blank = !wakesBlankScreen();
        queue_.applyCommands();
        return false;
    }
    const bool cancelled = handleEscape(before);
    drawInterface();
    if (screen_.seekingFrames > 0) {
        --screen_.seekingFrames;
        scrollToField({theme_, fields_}, screen_.sought, screen_.presenting);
    }
    // The findings are those that the panels have just shown; new ones wait for the next frame.
    const std::span<const Finding> findings = context().findings();
    faulty_ = findings.empty() || findings.front().severity == Severity::Note
                  ? ""
                  : findings.front().field;
    applyRequests(before, cancelled);
    return true;
}

void Shell::frame(double now, float contentScale) {
    screen_.now = now;
    workspace_.tick(now);
    const std::uint64_t revision = workspace_.derived().revision();
    const Viewing viewing = workspace_.viewing();

    bool drawn = pass(contentScale);
    const bool input = !ImGui::GetCurrentContext()->InputEventsTrail.empty();
    // New panes take a few passes to find their sizes. Shown, those would be a flicker.
    if (std::exchange(shown_, slide()).value_or(slide()) != slide()) {
        constexpr int kMostUnseen = 10;
        for (int i = 0; i <= kFramesToSettle || (screen_.seekingFrames > 0 && i < kMostUnseen);
             ++i) {
            ImGui::EndFrame();
            ImGui::GetIO().DeltaTime = 1e-6F;
            drawn = pass(contentScale);
        }
    }
    if (drawn) drawLate();
    ImGui::Render();

    const bool edited = workspace_.derived().revision() != revision;
    if (!edited) workspace_.crashGuard().survived();
    scheduleFrames(edited || workspace_.viewing() != viewing, input);
}

}  // namespace glassbox::ui
