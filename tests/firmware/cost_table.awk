# Prints the cost table, and fails if a row is over its budget. Reads `budgets`, then lines of
# "row instructions flash" for Cortex-M4F at opt-level 3 and s, and Cortex-M0 at 3 and s.

function at_most(what, value, limit) {
  if (value > limit) over = over sprintf("error: %s is %s, over %s\n", what, value, limit)
}

BEGIN {
  print "| call | M4F | M4F flash | M0 | M0 flash |"
  print "|---|--:|--:|--:|--:|"
}

FILENAME == "budgets" {
  if ($1 !~ /^#/) budget[$1] = $0
  next
}

{
  m4f[$1] = $2; m0[$1] = $8
  printf "| %s | %d (%d) | %d (%d) | %d (%d) | %d (%d) |\n", $1, $2, $5, $3, $6, $8, $11, $9, $12
  if ($1 ~ /_glam$/) next
  if (split(budget[$1], limit) != 4) over = over "error: " $1 " has no budget\n"
  at_most($1 " on M4F", $2, limit[2])
  at_most("the flash of " $1 " on M4F", $3, limit[3])
  at_most($1 " on M0", $8, limit[4])
}

END {
  at_most("seek_capped over glam on M4F", m4f["seek_capped_exact"] / m4f["seek_capped_glam"], 0.5)
  at_most("seek_capped over glam on M0", m0["seek_capped_exact"] / m0["seek_capped_glam"], 1.1)
  at_most("approx over exact on M0", m0["seek_capped_approx"] / m0["seek_capped_exact"], 0.75)
  printf "%s", over > "/dev/stderr"
  exit over != ""
}
