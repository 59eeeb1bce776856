# shellcheck shell=bash
# Bash completion for holling. Commands, options and names all come from the program itself.

_holling_ask() {
  LC_ALL=C "${COMP_WORDS[0]}" "$@" 2> /dev/null
}

# The ids under one heading of `holling describe`, for the first word that names a built-in model.
_holling_ids() {
  local model

  model=$(_holling_ask list | cut -d ' ' -f 1 | grep -Fx -m 1 -f <(printf '%s\n' "${COMP_WORDS[@]:2}")) \
    && _holling_ask describe "$model" | sed -nE "/^$1/,/^[A-Z]/ s/^  ([a-z][^ ]*).*/\1/p"
}

_holling() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} word words=

  if ((COMP_CWORD == 1)); then
    words=$(_holling_ask --help | sed -nE '/^Commands:/,/^$/ s/^  ([a-z]+).*/\1/p')
  elif [[ $current == -* ]]; then
    words=$(_holling_ask "${COMP_WORDS[1]}" --help | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
  elif [[ $previous == --preset ]]; then
    words=$(_holling_ids Presets)
  elif [[ $previous =~ ^--(set|vary|fix|start|bounds)$ ]]; then
    words=$(_holling_ids Parameters | sed 's/$/=/')
    compopt -o nospace 2> /dev/null
  elif [[ $previous == --map ]]; then
    words=$(_holling_ids Observables | sed 's/$/=/')
    compopt -o nospace 2> /dev/null
  elif ((COMP_CWORD == 2)) || [[ $previous == --versus ]] \
    || [[ ${COMP_WORDS[1]} == compare && $previous != -* ]]; then
    if _holling_ask "${COMP_WORDS[1]}" --help | sed -n 2p | grep -qE 'MODEL|ITEM'; then
      words=$(_holling_ask list | cut -d ' ' -f 1)
    fi
  fi

  # With no match, the shell completes a file's name.
  COMPREPLY=()
  while read -r word; do
    [[ -n $word && $word == "$current"* ]] && COMPREPLY+=("$word")
  done <<< "$words"
}

complete -o default -F _holling holling
