# Offers those of the blank-separated words that begin as the one being typed does.
_tenon_offer() {
  local candidates candidate
  IFS=' ' read -r -a candidates <<<"$1"
  for candidate in "${candidates[@]}"; do
    if [[ $candidate == "$typed"* ]]; then COMPREPLY+=("$candidate"); fi
  done
}

# Offers the values for a label of the help. Where nothing fits, the shell offers files.
_tenon_values() {
  local entry
  case $1 in
    'NAME|FILE') _tenon_offer "$pipelines" ;;
    PID)
      for entry in "/tmp/tenon-$EUID"/tenon-jvm-*; do
        if [[ -S $entry/control && -d /proc/${entry##*-} ]]; then _tenon_offer "${entry##*-}"; fi
      done
      ;;
    *[[:upper:]]*) ;;
    *'|'*) _tenon_offer "${1//|/ }" ;;
  esac
}

_tenon() {
  local typed=${COMP_WORDS[COMP_CWORD]} command=tenon takes= operands=0
  local commands options operand pipelines index word previous=
  COMPREPLY=()
  _tenon_grammar "$command"
  for ((index = 1; index < COMP_CWORD; index++)); do
    word=${COMP_WORDS[index]}
    # The shell splits a word at each = and :, and the pieces make one value.
    if [[ $word == = || $word == :* || -z $takes && ($previous == = || $previous == :*) ]]; then
      :
    elif [[ -n $takes ]]; then
      takes=
    elif [[ $word == -* && $word != -- ]]; then
      _tenon_grammar "$command $word"
    elif [[ " $commands " == *" $word "* ]]; then
      command="$command $word" operands=0
      # What follows is the application's.
      [[ $command != 'tenon java' ]] || return 0
      _tenon_grammar "$command"
    else
      [[ $operand != COMMAND ]] || return 0
      operands=$((operands + 1))
    fi
    previous=$word
  done
  if [[ -n $takes ]]; then
    typed=${typed#=}
    _tenon_values "$takes"
  elif [[ $typed == -* ]]; then
    _tenon_offer "$options"
  elif [[ $operand == PID && $operands == 0 && " ${COMP_WORDS[*]} " != *' --socket '* ]]; then
    _tenon_values PID
  elif [[ -n $commands ]]; then
    _tenon_offer "$commands"
  elif [[ $operands == 0 ]]; then
    _tenon_values "$operand"
  fi
}

complete -o default -F _tenon tenon
