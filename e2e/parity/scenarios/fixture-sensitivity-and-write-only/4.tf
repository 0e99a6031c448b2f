# A write-only argument can force a replacement.
# expect: pending
resource "fixture_thing" "source" {
  name   = "source"
  secret = "s3cret"
  value  = "s3cret"
}

resource "fixture_thing" "a" {
  name       = "a"
  value      = fixture_thing.source.value
  trigger_wo = "x"
  data       = { a = [fixture_thing.source.secret] }
}

resource "fixture_thing" "b" {
  name  = "b"
  value = fixture_thing.a.value
  tags  = fixture_thing.a.tags
}
