# Set elements pair up with the prior ones, list elements by position, map elements by key.
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "s"
}

resource "fixture_blocks" "b" {
  name = "b"
  single {
    key    = "s"
    secret = "y"
    inner {
      key = "j"
    }
  }
  list {
    key = "l1"
  }
  list {
    key = "l0"
  }
  set {
    key = "a"
  }
  set {
    key   = "b"
    value = "changed"
  }
  map "k" {
    key = "n"
  }
  dynamic_list {
    key  = "d0"
    data = [true]
  }
  rules = []
}
