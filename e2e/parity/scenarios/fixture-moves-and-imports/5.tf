# A removed block without a lifecycle forgets; one that says so destroys.
resource "fixture_thing" "a" {
  name = "a"
}

removed {
  from = fixture_thing.c
}

removed {
  from = fixture_thing.adopted
  lifecycle {
    destroy = true
  }
}
