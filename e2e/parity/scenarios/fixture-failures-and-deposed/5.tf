# Both are cleared away.
resource "fixture_thing" "a" {
  name    = "a"
  trigger = "1"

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
  on_delete = "error_with_state"
}
