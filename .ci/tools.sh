# shellcheck shell=bash
# Sourced by .ci/run: installs the programs that the checks need, and tells the scripts where they are.

tools=${BOTWRIGHT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/botwright-ci}

debian() {
  dpkg-query --show --showformat='${db:Status-Status}\n' "$@" 2>&1 | grep -qvx installed || return 0
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Gives each package an environment of its own, and puts only the named program on the PATH: some bring a Node or a
# Python that must not take the place of the system's.
conda() {
  local package=$1 program=$2 home=$tools/${1/=/-}
  [[ -e $home/bin/$program ]] || micromamba create -y -q -p "$home" -c conda-forge "$package" || return
  mkdir -p "$tools/bin" && ln -sf "$home/bin/$program" "$tools/bin/$program"
}

export PATH=$tools/bin:$PATH
export CODE_SERVER_HOME=$tools/code-server-4.114.0

# The committed parser and wasm are byte for byte what this tree-sitter and clang 19 make.
debian clang-19 lld-19 wasi-libc chromium fonts-dejavu-core dash git jq python3 &&
  conda tree-sitter-cli=0.26.7 tree-sitter &&
  conda code-server=4.114.0 code-server &&
  conda shellcheck=0.11.0 shellcheck &&
  conda nvim=0.12.2 nvim &&
  conda pre-commit pre-commit &&
  conda helix hx
