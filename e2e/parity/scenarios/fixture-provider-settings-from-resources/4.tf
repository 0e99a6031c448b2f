# The alias is gone while its object is not.
# expect: plan-error
provider "fixture" {
  region = "home"
}

resource "fixture_thing" "cluster" {
  name    = "cluster"
  value   = "two"
  trigger = "1"
}
