# A move across types, one onto a taken address, one to nowhere, and an import that then updates.
resource "fixture_thing" "a" {
  name = "a"
}

resource "fixture_thing" "c" {
  name = "c"
}

resource "fixture_thing" "adopted" {
  name  = "adopted"
  value = "new"
}

moved {
  from = fixture_plain.a
  to   = fixture_thing.a
}

moved {
  from = fixture_thing.b
  to   = fixture_thing.c
}

moved {
  from = fixture_thing.d
  to   = fixture_thing.nowhere
}

import {
  to = fixture_thing.adopted
  id = "adopted-1"
}
