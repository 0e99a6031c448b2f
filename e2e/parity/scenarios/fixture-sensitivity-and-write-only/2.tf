# The same values turn sensitive: an update that only touches the state. The write-only change is none.
resource "fixture_thing" "source" {
  name   = "source"
  secret = "s3cret"
  value  = "s3cret"
}

resource "fixture_thing" "a" {
  name        = "a"
  value       = fixture_thing.source.secret
  tags        = { k = fixture_thing.source.secret }
  password_wo = fixture_thing.source.secret
}

resource "fixture_thing" "b" {
  name  = "b"
  value = fixture_thing.a.value
  tags  = fixture_thing.a.tags
}
