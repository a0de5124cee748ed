# The program itself says what can follow. Where it has nothing to say, file names are offered.
function __proofgate_choices
    set -l current (commandline -ct)
    proofgate complete -- (commandline -opc)[2..] "$current" 2>/dev/null | string match -e ''
    or __fish_complete_path "$current"
end
complete -c proofgate -f -a '(__proofgate_choices)'
