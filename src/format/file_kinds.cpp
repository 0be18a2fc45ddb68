#include "format/file_kinds.h"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "format/file_error.h"
#include "scene/text.h"

namespace glassbox {
namespace {

struct FileKind {
    std::string_view name;
    std::string_view signatures;  ///< How such a file may start, between bars.
    std::string_view endings;     ///< Each followed by a space.
    std::string_view advice;
};

constexpr FileKind kFileKinds[] = {
    {"a PNG image", "\x89PNG", ".png "},
    {"a JPEG image", "\xFF\xD8\xFF", ".jpg .jpeg "},
    {"an image", "GIF87a|GIF89a|<svg", ".gif .bmp .webp .svg .tga .tif .tiff .heic .hdr .ico "},
    {"a PDF document", "%PDF", ".pdf "},
    {"an office document", "\xD0\xCF\x11\xE0|{\\rtf",
     ".doc .docx .odt .rtf .pages .ppt .pptx .odp ",
     "A word processor adds to what it saves: use the file as Glassbox wrote it."},
    {"a spreadsheet", "", ".xls .xlsx .ods ",
     "For its numbers, copy the cells and use Paste data in Geometry."},
    {"a zip archive", "PK\3\4", ".zip ", "Unpack it first."},
    {"an archive", "\x1F\x8B|7z\xBC\xAF|Rar!", ".gz .tgz .tar .7z .rar ", "Unpack it first."},
    {"a program", "\177ELF|MZ\x90", ".exe .dll .so "},
    {"a 3D model", "glTF|ply\n|ply\r|mtllib ", ".obj .mtl .gltf .glb .fbx .stl .ply .dae .blend "},
    {"a web page", "<!DOCTYPE|<!doctype|<html|<HTML", ".html .htm ",
     "If it stands for a download, sign in and download the file itself."},
    {"C or C++ source code", "#include", ".c .cc .cpp .cxx .h .hpp ",
     "For an array in it, use Paste data in Geometry."},
    {"source code", "#!/", ".js .mjs .ts .py .java .cs .rs ",
     "For an array in it, use Paste data in Geometry."},
    {"a shader", "#version", ".vert .frag .vs .fs .glsl .vsh .fsh ", "Copy its text into Shaders."},
    {"a table of data", "", ".csv .tsv ",
     "For its numbers, copy them and use Paste data in Geometry."},
    {"JSON data", "{\"|{\n|{\r", ".json "}};

bool hasSignature(const FileKind& kind, std::string_view bytes) {
    for (std::string_view rest = kind.signatures; !rest.empty();) {
        const std::string_view signature = rest.substr(0, rest.find('|'));
        if (bytes.starts_with(signature)) return true;
        rest.remove_prefix(std::min(signature.size() + 1, rest.size()));
    }
    return false;
}

/// Every scene, lesson and homework file has one of these, however it is mistyped elsewhere.
bool hasOurKeys(std::string_view text) {
    return std::ranges::any_of(
        std::initializer_list<std::string_view>{"format =", "format=", "lesson =", "[[step",
                                                "[[buffer", "[[draw", "[[program", "[[mesh",
                                                "draw = ["},
        [&](std::string_view key) {
            const std::size_t at = text.find(key);
            return at != std::string_view::npos && (at == 0 || text[at - 1] == '\n');
        });
}

}  // namespace

void refuseForeignFile(std::string_view bytes, std::string_view file) {
    const auto refuseAs = [&](std::string_view kind, std::string_view advice = {}) {
        throw FileError({std::string(file)},
                        fmt::format("This is {}, not a scene, a lesson or homework.{}{}", kind,
                                    advice.empty() ? "" : " ", advice));
    };
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    bytes.remove_prefix(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
    const std::size_t dot = file.find_last_of("./\\");
    const std::string ending =
        dot != std::string_view::npos && file[dot] == '.' ? lowerCase(file.substr(dot)) + ' ' : "";

    // The ending comes first, since an office document starts as a zip archive does.
    for (const FileKind& kind : kFileKinds) {
        if (!ending.empty() && kind.endings.find(ending) != std::string_view::npos)
            refuseAs(kind.name, kind.advice);
    }
    for (const FileKind& kind : kFileKinds) {
        if (hasSignature(kind, bytes)) refuseAs(kind.name, kind.advice);
    }
    if (bytes.empty() || hasOurKeys(bytes)) return;
    if (bytes.find('\0') != std::string_view::npos) refuseAs("binary data");
    if (!ending.empty() && ending != ".toml ") refuseAs("other text");
}

}  // namespace glassbox
