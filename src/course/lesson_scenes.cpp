#include "course/lesson_scenes.h"

#include <algorithm>

#include <fmt/format.h>

#include "assets/assets.h"
#include "format/files.h"
#include "format/scene_file.h"
#include "format/scene_writer.h"

namespace glassbox {
namespace {

bool leadsOut(const std::filesystem::path& relative) {
    return relative.empty() || relative.has_root_path() || *relative.begin() == "..";
}

bool isLinkedOutside(const std::filesystem::path& path, const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored) &&
           leadsOut(std::filesystem::relative(path, folder, ignored));
}

}  // namespace

void LessonScenes::define(const toml::node& scenes) {
    for (const auto& [name, node] : entriesOf(scenes, "scene")) {
        Scene scene = readTable(*node);
        scenes_[name] = std::move(scene);
    }
}

std::optional<Scene> LessonScenes::change(TableReader& table, const Scene& base) {
    const toml::node* start = table.find("scene");
    const toml::node* changes = table.find("set");
    if (!start && !changes) return std::nullopt;
    Scene scene = base;
    if (start) scene = start->is_table() ? readTable(*start) : named(*start);
    if (changes) applyChanges(*changes, scene, shaderFiles());
    return scene;
}

Scene LessonScenes::named(const toml::node& name) const {
    const auto wanted = valueAs<std::string>(name, "scene");
    if (const auto found = scenes_.find(wanted); found != scenes_.end()) return found->second;
    std::vector<std::string> names;
    names.reserve(scenes_.size());
    for (const auto& entry : scenes_) names.push_back(entry.first);
    refuse(name, fmt::format("There is no [scene.{:.60}] to start from. {}", wanted,
                             suggestName(wanted, names)));
}

Scene LessonScenes::readTable(const toml::node& node) {
    TableReader table(node, "scene");
    const toml::node* from = table.find("from");
    const toml::node* file = table.find("file");
    const toml::node* changes = table.find("set");
    if (from && file) refuse(*file, R"(A scene starts either "from" another or from a "file".)");
    Scene base = from ? named(*from) : Scene{};
    if (file) {
        const auto name = valueAs<std::string>(*file, "file");
        const std::string text =
            blaming(*file, "file", [&] { return readNamedFile(name, "lessons/scenes/"); });
        base = parseScene(text, toUtf8(folder_ / toPath(name)));
    }
    Scene scene = readSceneTable(table, std::move(base), shaderFiles());
    if (changes) applyChanges(*changes, scene, shaderFiles());
    return scene;
}

std::string LessonScenes::readNamedFile(const std::string& name, std::string_view builtInFolder) {
    const std::filesystem::path relative = toPath(name).lexically_normal();
    std::error_code ignored;
    std::filesystem::path path = folder_ / relative;
    // Files that are dropped on a page, or sent by mail, arrive without their folders.
    if (relative.has_parent_path() && !std::filesystem::exists(path, ignored))
        path = folder_ / relative.filename();
    // A lesson from a stranger must not pull a private file into a scene that is then shared.
    if (leadsOut(relative) || (!folder_.empty() && isLinkedOutside(path, folder_))) {
        throw FieldError(fmt::format("\"{}\" must lie inside the lesson's folder.", name));
    }
    if (!folder_.empty() && std::filesystem::is_regular_file(path, ignored)) {
        if (std::ranges::find(sources_, toUtf8(path)) == sources_.end()) {
            sources_.push_back(toUtf8(path));
        }
        return readText(path);
    }
    if (const auto text = findAsset(courseAssets(), std::string(builtInFolder) + name)) {
        return std::string(*text);
    }
    std::vector<std::string> builtIn;
    for (const Asset& asset : courseAssets()) {
        if (asset.name.starts_with(builtInFolder))
            builtIn.emplace_back(asset.name.substr(builtInFolder.size()));
    }
    throw FieldError(fmt::format("There is no file \"{}\" beside the lesson or built in. {}", name,
                                 suggestName(name, builtIn)));
}

ShaderFiles LessonScenes::shaderFiles() {
    return [this](const std::string& name) {
        std::string source = readNamedFile(name, "shaders/");
        if (source.starts_with("\xEF\xBB\xBF")) source.erase(0, 3);
        std::erase(source, '\r');
        // What is not UTF-8 could be shown but never saved.
        parseToml("glsl = " + tomlString(source), toUtf8(folder_ / toPath(name)));
        return source;
    };
}

}  // namespace glassbox
