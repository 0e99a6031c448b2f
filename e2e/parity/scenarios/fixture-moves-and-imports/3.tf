# The source of a move is still declared.
# expect: plan-error
resource "fixture_thing" "c" {
  name = "c"
}

resource "fixture_thing" "e" {
  name = "e"
}

moved {
  from = fixture_thing.c
  to   = fixture_thing.e
}
