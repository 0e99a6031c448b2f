# Too few blocks.
# expect: plan-error
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "s"
}

resource "fixture_blocks" "b" {
  name = "b"
  limited {
  }
}
