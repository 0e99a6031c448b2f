# A replacement path that leads nowhere.
# expect: plan-error
resource "fixture_thing" "a" {
  name    = "a"
  value   = "w"
  on_plan = "bad_path"
}
