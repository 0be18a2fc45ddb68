#include <charconv>
#include <cmath>
#include <ostream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/commands.h"
#include "app/plain_stream.h"
#include "calls/limits.h"
#include "course/catalog.h"
#include "format/files.h"
#include "gl/context.h"
#include "platform/headless_context.h"

namespace glassbox {
namespace {

/// In the order of --help.
constexpr std::unique_ptr<Subcommand> (*kSubcommands[])() = {
    makeWindowCommand, makeListCommand, makeRenderCommand,  makeExplainCommand, makeExportCommand,
    makeCheckCommand,  makeMarkCommand, makeHandoutCommand, makeBenchCommand,
};

Size parseSize(const std::string& name, std::string_view text) {
    const auto side = [](std::string_view digits) {
        int pixels = 0;
        const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), pixels);
        const bool whole = parsed.ptr == digits.data() + digits.size();
        return whole && pixels >= 1 && pixels <= kMaxPictureSide ? pixels : 0;
    };
    const std::size_t cross = text.find_first_of("xX");
    const Size size{side(text.substr(0, cross)), side(text.substr(cross + 1))};
    if (cross == std::string_view::npos || size.width == 0 || size.height == 0) {
        throw CLI::ValidationError(name, "Expected WxH, such as 1280x720, with 1 to " +
                                             std::to_string(kMaxPictureSide) + " pixels a side.");
    }
    return size;
}

/// Passes one subcommand's declarations on to the parser.
class ParserOptions final : public Options {
public:
    ParserOptions(CLI::App& program, std::string& allExamples)
        : program_(program), allExamples_(allExamples) {}

    CLI::App* parser() const { return parser_; }

    void command(const std::string& name, const std::string& summary) override {
        if (!name.empty()) parser_ = program_.add_subcommand(name, summary);
    }

    void example(const std::string& line) override {
        if (examples_.empty() || parser_ == &program_) allExamples_ += "\n  " + line;
        examples_ += "\n  " + line;
        parser_->footer("Examples:" + examples_);
    }

    void required(const std::string& name, std::string& to, const std::string& help) override {
        parser_->add_option(name, to, help)->required();
    }

    void oneOrMore(const std::string& name, std::vector<std::string>& to,
                   const std::string& help) override {
        parser_->add_option(name, to, help)->required();
    }

    void choice(const std::string& name, std::string& to, const std::vector<std::string>& choices,
                const std::string& help) override {
        parser_->add_option(name, to, help)->required()->check(CLI::IsMember(choices));
    }

    void text(const std::string& name, std::string& to, const std::string& help) override {
        parser_->add_option(name, to, help);
    }

    void flag(const std::string& name, bool& to, const std::string& help) override {
        parser_->add_flag(name, to, help);
    }

    void integer(const std::string& name, std::int64_t& to, std::int64_t lowest,
                 std::int64_t highest, const std::string& help) override {
        parser_->add_option(name, to, help)->check(CLI::Range(lowest, highest));
    }

    void number(const std::string& name, std::optional<double>& to,
                const std::string& help) override {
        const auto store = [name, &to](double value) {
            if (!std::isfinite(value))
                throw CLI::ValidationError(name, "Expected a finite number.");
            to = value;
        };
        parser_->add_option_function<double>(name, store, help);
    }

    void size(const std::string& name, std::optional<Size>& to, const std::string& help) override {
        const auto store = [name, &to](const std::string& typed) { to = parseSize(name, typed); };
        parser_->add_option_function<std::string>(name, store, help)->type_name("WxH");
    }

private:
    CLI::App& program_;
    CLI::App* parser_ = &program_;
    std::string& allExamples_;
    std::string examples_;
};

/// The driver without a window, for the commands that turn out to need it.
struct HeadlessGpu {
    HeadlessContext context;
    std::unique_ptr<Display> display = gl::openDisplay(&HeadlessContext::load);
};

ExitStatus runSubcommand(Subcommand& command, const std::vector<std::string>& lessonFolders,
                         std::ostream& out, std::ostream& err, Display* gpu) {
    try {
        Catalog catalog;
        for (const std::string& folder : lessonFolders) catalog.addFolder(toPath(folder));
        std::unique_ptr<HeadlessGpu> headless;
        Console console{out, err, catalog, [&]() -> Display& {
                            if (gpu) return *gpu;
                            if (!headless) headless = std::make_unique<HeadlessGpu>();
                            return *headless->display;
                        }};
        return command.run(console);
    } catch (const FileError& error) {
        err << error.what() << '\n';  // Starts with FILE:LINE, so that editors can jump there.
    } catch (const std::exception& error) {
        err << "glassbox: " << error.what() << '\n';
    }
    return ExitStatus::UnusableInput;
}

}  // namespace

int runCommandLine(std::span<const std::string> arguments, std::ostream& out, std::ostream& err,
                   Display* gpu) {
    CLI::App program("Glassbox: an interactive sandbox for learning OpenGL.", "glassbox");
    program.set_version_flag("--version", "glassbox " GLASSBOX_VERSION);
    program.require_subcommand(0, 1);

    std::vector<std::string> lessonFolders;
    std::string examples;
    std::vector<std::pair<std::unique_ptr<Subcommand>, CLI::App*>> commands;
    for (const auto make : kSubcommands) {
        ParserOptions options(program, examples);
        std::unique_ptr<Subcommand> command = make();
        command->declare(options);
        options.parser()
            ->add_option_function<std::string>(
                "--lessons", [&](const std::string& folder) { lessonFolders.push_back(folder); },
                "Also offer the lesson files of this folder")
            ->type_name("DIR");
        commands.emplace_back(std::move(command), options.parser());
    }
    program.footer("Examples:" + examples +
                   "\n\nSCENE is a file, LESSON[:STEP] or a shared line.\n"
                   "Exit status: 0 fine, 1 problems found, 2 unusable input.");

    try {
        std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());
        program.parse(reversed);
    } catch (const CLI::ParseError& error) {
        return program.exit(error, out, err) == 0 ? 0 : static_cast<int>(ExitStatus::UnusableInput);
    }
    const std::vector<CLI::App*> named = program.get_subcommands();
    for (const auto& [command, parser] : commands) {
        if (parser != (named.empty() ? &program : named.front())) continue;
        PlainStream plainOut(out), plainErr(err);
        return static_cast<int>(runSubcommand(*command, lessonFolders, plainOut, plainErr, gpu));
    }
    out << program.help();
    return 0;
}

}  // namespace glassbox
