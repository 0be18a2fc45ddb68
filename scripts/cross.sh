# What the browser and Windows builds share. Sourced after setup.sh.

cross_packages=(cmake ninja-build git xz-utils ca-certificates libstb-dev fonts-inter
    fonts-jetbrains-mono)

# source_arguments NAME=PACKAGE...: the machine's own libraries are of no use on another platform.
# Prints a CMake argument for each one whose source Debian supplies; CMake downloads the others.
source_arguments() {
    local pair
    for pair in GLM=glm FMT=fmtlib MD4C=md4c TOMLPLUSPLUS=tomlplusplus ZLIB=zlib \
        UTF8PROC=utf8proc "$@"; do
        if debian_source trixie "${pair#*=}"; then
            echo "-DFETCHCONTENT_SOURCE_DIR_${pair%=*}=$deps/${pair#*=}"
        fi
    done
    if debian_source forky imgui; then echo "-DFETCHCONTENT_SOURCE_DIR_IMGUI=$deps/imgui"; fi
}
