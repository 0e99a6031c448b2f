# The target instance is not declared.
# expect: plan-error
import {
  to = random_integer.counted[5]
  id = "3,1,20"
}

resource "random_integer" "counted" {
  count = 3
  min   = 1
  max   = 20
}
