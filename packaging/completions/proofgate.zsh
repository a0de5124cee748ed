#compdef proofgate
# The program itself says what can follow. Where it has nothing to say, file names are offered.
local -a choices=(${(f)"$(proofgate complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
choices=(${choices/$'\t'/:})
_describe proofgate choices || _files
