# Given "group bytes" lines, prints the deepest call for each column of the table of
# bounds. It fails if any is missing, or over its number in `bounds`.

{
  kind = $1 == "vehicle_planner" ? 7 : $1 == "vehicle_guard" ? 6 : $1 == "traffic_batch" ? 5 : $1 ~ /^traffic/ ? 4 : $1 ~ /^(batch|crowd|flow|grid)/ ? 3 : $1 ~ /^walls/ ? 2 : 1
  if ($2 > most[kind]) { most[kind] = $2; deepest[kind] = $1 }
}

END {
  split(bounds, bound, " ")
  split("one agent,walls,a crowd,traffic,all traffic,guard,planner", name, ",")
  for (kind = 1; kind <= 7; kind++) {
    printf "%-12s %-11s %5d bytes of %5d, in %s\n", build, name[kind], most[kind], bound[kind], deepest[kind]
    if (!most[kind] || most[kind] > bound[kind]) failed = 1
  }
  exit failed
}
