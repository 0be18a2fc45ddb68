# Functions that install what is missing and build. Sourced by ./run and the scripts beside this
# file. They talk on standard error, which leaves standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps="$root/.deps"

app_packages=(
    g++ cmake ninja-build git xz-utils ca-certificates
    libglfw3-dev libx11-dev libegl-dev libopengl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
    libglm-dev python3-glad libtomlplusplus-dev libcli11-dev libfmt-dev nlohmann-json3-dev
    libmd4c-dev libmd4c-html0-dev libstb-dev zlib1g-dev libminizip-dev libutf8proc-dev
    fonts-inter fonts-jetbrains-mono
)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev xvfb xauth xdotool chromium)

say() { echo "run: $*" >&2; }

fail() {
    say "$@"
    exit 1
}

has() { command -v "$1" >/dev/null; }

cores() { getconf _NPROCESSORS_ONLN; }

as_root() {
    if [[ $(id -u) == 0 ]]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        fail "This needs root, and there is no sudo. As root, run: $*"
    fi
}

# Installs those of the Debian packages that are missing. Elsewhere CMake finds or downloads them.
ensure_packages() {
    has apt-get || return 0
    local installed package missing=()
    installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    as_root apt-get update -qq >&2 || say "Some package lists could not be updated; going on."
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# debian_source SUITE PACKAGE: unpacks that source package's upstream release into .deps/PACKAGE.
# It uses the machine's Debian mirror through a private apt state, and changes no system setting.
debian_source() {
    local suite=$1 package=$2 state="$deps/apt-$1" mirror work
    [[ -d $deps/$package ]] && return 0
    has apt-get || return 1
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$') ||
        return 1
    say "Fetching the source of $package from Debian $suite"
    mkdir -p "$state/lists/partial" "$state/cache" "$state/parts"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
        "${mirror%%$'\n'*} $suite main" >"$state/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list"
        -o "Dir::Etc::SourceParts=$state/parts" -o "Dir::State::Lists=$state/lists"
        -o "Dir::Cache=$state/cache" -o "APT::Sandbox::User=$(id -un)")
    work=$(mktemp -d "$deps/download.XXXXXX")
    # The folder appears whole or not at all, so an interrupted run leaves nothing to trip over.
    (cd "$work" && "${apt[@]}" update && "${apt[@]}" source --download-only "$package" &&
        mkdir unpacked && tar -xf ./*.orig.tar.?z -C unpacked --strip-components=1 &&
        mv unpacked "$deps/$package") >&2 || true
    rm -rf "$work"
    [[ -d $deps/$package ]]
}

# Prints the CMake argument that says where Dear ImGui is. Debian 12's own is too old. With no
# argument, CMake looks for an installed package and then downloads the pinned release.
imgui_argument() {
    if debian_source forky imgui; then
        echo "-DFETCHCONTENT_SOURCE_DIR_IMGUI=$deps/imgui"
    elif has micromamba && { [[ -d $deps/conda-imgui/include ]] ||
        micromamba create -y -q -p "$deps/conda-imgui" -c conda-forge 'imgui>=1.92' \
            libvulkan-headers >&2; }; then
        # It needs the newer GLFW that comes with it.
        echo "-DCMAKE_PREFIX_PATH=$deps/conda-imgui"
    fi
}

# configure PRESET [CMAKE_ARGUMENTS]
configure() {
    has cmake && has ninja || fail "Install CMake 3.25 or later, Ninja and a C++20 compiler first."
    local imgui
    imgui=$(imgui_argument)
    cmake -S "$root" --preset "$1" --log-level=WARNING ${imgui:+"$imgui"} "${@:2}" >&2
}

# build FOLDER [TARGETS]: silent when there is nothing to do.
build() {
    # A whole module is one job and takes up to 1.5 GB, so few run at once.
    ninja -C "$root/$1" -j "$(($(cores) < 6 ? $(cores) : 6))" "${@:2}" |
        { grep --line-buffered -vE '^ninja: (Entering|no work)|Re-checking globbed' || true; } >&2
}

build_app() {
    ensure_packages "${app_packages[@]}"
    if [[ ! -f $root/build/build.ninja ]]; then
        say "Building Glassbox. The first time takes a few minutes."
        configure default -DGLASSBOX_TESTS=OFF
    fi
    build build glassbox
}

# configure_with_tests [CMAKE_ARGUMENTS]
configure_with_tests() {
    ensure_packages "${app_packages[@]}" "${test_packages[@]}"
    if (($#)) || [[ ! -f $root/build/build.ninja ]] ||
        ! grep -q '^GLASSBOX_TESTS:BOOL=ON' "$root/build/CMakeCache.txt"; then
        configure default -DGLASSBOX_TESTS=ON "$@"
    fi
}

# Runs a command on an X server of its own, so that nothing appears on the user's screen.
on_own_display() {
    if has xvfb-run; then
        env -u WAYLAND_DISPLAY xvfb-run -a -s '-screen 0 1920x1080x24' "$@"
    else
        "$@"
    fi
}
