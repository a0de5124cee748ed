-- For wrk: `-- GET FILE` asks for the paths in FILE in turn, and `-- POST FILE` sends FILE as the body.
local requests, turn = {}, 0

function init(args)
  if args[1] == "POST" then
    requests[1] = wrk.format("POST", nil, nil, io.open(args[2]):read("*a"))
  else
    for path in io.lines(args[2]) do requests[#requests + 1] = wrk.format("GET", path) end
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end
