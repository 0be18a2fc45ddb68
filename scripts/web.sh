#!/usr/bin/env bash
# ./run web [PORT]     builds build-web/site and serves it on localhost
# ./run web build      only builds it
# ./run web test       drives it in headless Chromium and compares it with the desktop program
# ./run web benchmark  times the crowd against a loop in plain JavaScript
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
source "$root/scripts/cross.sh"
cd "$root"

emscripten_version=3.1.58

use_emscripten() {
    local own="$deps/emscripten"
    if [[ ! -x $own/bin/emcc ]]; then
        has emcc && return 0
        has micromamba || fail "The browser build needs Emscripten $emscripten_version." \
            "Put its emcc on PATH (with emsdk), or install micromamba, which will then fetch it."
        say "Installing Emscripten $emscripten_version into .deps (2 GB)"
        micromamba create -y -q -p "$own" -c conda-forge "emscripten=$emscripten_version" >&2 ||
            fail "micromamba could not install Emscripten. Is conda-forge within reach?"
    fi
    PATH="$own/bin:$PATH"
}

# In a subshell, so that Emscripten's own Python, Node and Clang stay off PATH afterwards.
build_site() (
    ensure_packages "${cross_packages[@]}" python3 fonttools
    use_emscripten
    if [[ ! -f build-web/build.ninja ]]; then
        say "Building the site. The first time takes a few minutes."
        local IFS=$'\n'
        emcmake cmake --preset web --log-level=WARNING $(source_arguments) >&2
    fi
    build build-web glassbox
)

ensure_browser() {
    has node || ensure_packages nodejs
    ensure_packages chromium
}

case "${1:-}" in
    build)
        build_site
        ;;
    test)
        ensure_browser
        build_app
        build_site
        node tests/web/site_test.mjs
        node tests/web/work_test.mjs
        ;;
    benchmark)
        ensure_browser
        build_site
        node tests/web/crowd_benchmark.mjs "${@:2}"
        ;;
    *[!0-9]*)
        fail "Usage: ./run web [PORT | build | test | benchmark]"
        ;;
    *)
        build_site
        say "Open http://localhost:${1:-8000}/ (Ctrl+C stops). The site is build-web/site."
        exec python3 -m http.server --bind 127.0.0.1 --directory build-web/site "${1:-8000}"
        ;;
esac
