# Over a sensitive collection.
resource "fixture_thing" "seed" {
  name   = "seed"
  secret = "a b"
}

resource "fixture_blocks" "d" {
  name = "d"
  dynamic "map" {
    for_each = { x = [1, 2], y = [] }
    labels   = [map.key]
    content {
      key = map.key
      dynamic "inner" {
        for_each = map.value
        content {
          key = "${map.key}${inner.value}"
        }
      }
    }
  }
  dynamic "set" {
    for_each = split(" ", fixture_thing.seed.secret)
    content {
      key = set.value
    }
  }
  dynamic "single" {
    for_each = slice(split(" ", fixture_thing.seed.secret), 0, 1)
    content {
      key = single.value
    }
  }
  dynamic "rules" {
    for_each = []
    content {}
  }
}
