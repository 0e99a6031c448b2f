# Every nesting mode, with members that the provider fills in.
resource "fixture_thing" "seed" {
  name  = "seed"
  value = "s"
}

resource "fixture_blocks" "b" {
  name = "b"
  single {
    key    = "s"
    secret = "x"
    inner {
      key = "i"
    }
  }
  group {
    key = "g"
  }
  list {
    key = "l0"
  }
  list {
    key       = "l1"
    defaulted = "mine"
  }
  set {
    key   = "b"
    value = fixture_thing.seed.result
  }
  set {
    key = "a"
  }
  map "k" {
    key         = "m"
    password_wo = "hidden"
  }
  dynamic_single {
    key  = "d"
    data = { a = [1, true] }
  }
  dynamic_list {
    key  = "d0"
    data = 1
  }
  dynamic_list {
    key  = "d1"
    data = "text"
  }
  dynamic_map "x" {
    key  = "dm"
    data = [1]
  }
  rules {
    port = 80
  }
}
