# One that fails halfway leaves a tainted object and a deposed one. A failed update keeps its result.
# expect: apply-error
resource "fixture_thing" "a" {
  name      = "a"
  trigger   = "1"
  on_create = "error_with_state"

  lifecycle {
    create_before_destroy = true
  }
}

resource "fixture_thing" "b" {
  name  = "b"
  value = fixture_thing.a.id
}

resource "fixture_thing" "c" {
  name      = "c"
  value     = "new"
  on_update = "error_with_state"
}
