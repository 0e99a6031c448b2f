# A path inside a block forces the replacement.
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "s"
}

resource "fixture_blocks" "b" {
  name = "b"
  list {
    key     = "l1"
    trigger = "now"
  }
  limited {
    item {
      key = "one"
    }
  }
}
