# An invalid plan is refused.
# expect: plan-error
resource "fixture_thing" "a" {
  name    = "a"
  value   = "v"
  on_plan = "invalid"
}
