# The object to import does not exist.
# expect: plan-error
resource "fixture_thing" "x" {
  name = "x"
}

import {
  to = fixture_thing.x
  id = "x-9"
}
