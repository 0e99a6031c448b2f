# A plain value, and a write-only one.
resource "fixture_thing" "source" {
  name   = "source"
  secret = "s3cret"
  value  = "s3cret"
}

resource "fixture_thing" "a" {
  name        = "a"
  value       = fixture_thing.source.value
  tags        = { k = fixture_thing.source.value }
  password_wo = "one"
}

resource "fixture_thing" "b" {
  name  = "b"
  value = fixture_thing.a.value
  tags  = fixture_thing.a.tags
}
