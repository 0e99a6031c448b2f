# A provider whose settings are unknown until another object exists.
provider "fixture" {
  region = "home"
}

provider "fixture" {
  alias  = "made"
  region = fixture_thing.cluster.result
}

resource "fixture_thing" "cluster" {
  name  = "cluster"
  value = "one"
}

resource "fixture_thing" "inside" {
  name     = "inside"
  provider = fixture.made
}

data "fixture_lookup" "inside" {
  provider = fixture.made
  name     = fixture_thing.inside.name
}
