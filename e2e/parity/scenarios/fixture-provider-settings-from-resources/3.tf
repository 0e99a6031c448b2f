# That object is replaced.
# expect: pending
provider "fixture" {
  region = "home"
}

provider "fixture" {
  alias  = "made"
  region = fixture_thing.cluster.result
}

resource "fixture_thing" "cluster" {
  name    = "cluster"
  value   = "two"
  trigger = "1"
}

resource "fixture_thing" "inside" {
  name     = "inside"
  provider = fixture.made
}

data "fixture_lookup" "inside" {
  provider = fixture.made
  name     = fixture_thing.inside.name
}
