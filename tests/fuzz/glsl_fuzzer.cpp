// Feeds any bytes to the GLSL parser, the rewriter and the log parser. Build and run it by hand:
//
//   clang++-14 -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
//       -fno-sanitize-coverage=trace-cmp -Isrc src/glsl/*.cpp tests/fuzz/glsl_fuzzer.cpp -lfmt
//       -o glsl_fuzzer
//   mkdir corpus && cp shaders/* corpus/
//   ./glsl_fuzzer -max_total_time=600 -timeout=5 -max_len=512 -dict=tests/fuzz/glsl.dict corpus
//
// Tracing comparisons would take most of the time, and the dictionary has the words that it finds.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "glsl/initialisers.h"
#include "glsl/log.h"
#include "glsl/outline.h"
#include "glsl/tokens.h"
#include "glsl/trace.h"
#include "glsl/translate.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace glassbox::glsl;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const Stage stage = size % 2 == 0 ? Stage::Vertex : Stage::Fragment;

    for (const Token& token : tokenize(text, Comments::Keep)) {
        if (token.text.empty() || text.substr(token.offset, token.text.size()) != token.text) {
            std::abort();
        }
    }
    parseLog(text);
    initialUniforms(text);
    const Outline outline = outlineOf(text, stage);
    outline.ingredientsOf("gl_Position");
    for (const Expression& expression : outline.tree().expressions)
        outline.tree().spelling(expression);
    for (const Value& value : outline.flow->values) componentOf(*outline.flow, value, 1).number();

    const Translation translation = translate(text, stage, Target::Es300);
    if (translation.refusal) return 0;
    writtenOutputs(translation.source);
    translate(probing(text, size % 4 < 2 ? Probe::StoppedLoop : Probe::Fate), stage,
              Target::Core330);

    // The author's lines must all follow the last line of the head.
    const auto lines = [](std::string_view part) { return std::ranges::count(part, '\n'); };
    const std::string plain = plainText(text);
    const std::string_view source = translation.source;
    const bool guarded = source.find("glassboxTurn(int") != std::string::npos;
    const std::string_view own =
        source.substr(0, guarded ? source.rfind("\nvoid main()") : source.size());
    if (plain.find("extension") == std::string::npos &&
        lines(own.substr(own.find("#line 1\n"))) != lines(plain) + 1) {
        std::abort();
    }
    return 0;
}
