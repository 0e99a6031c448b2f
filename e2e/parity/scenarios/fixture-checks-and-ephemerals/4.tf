# An ephemeral value configures a provider and fills a write-only argument; functions take unknowns.
variable "limit" {
  default = 99
}

resource "fixture_thing" "a" {
  name  = "a"
  value = "abc"
}

check "found" {
  data "fixture_lookup" "a" {
    name = fixture_thing.a.name
  }

  assert {
    condition     = data.fixture_lookup.a.value == "other"
    error_message = "Only a warning."
  }
}

output "result" {
  value = fixture_thing.a.result

  precondition {
    condition     = length(fixture_thing.a.result) < var.limit
    error_message = "Too long."
  }
}

ephemeral "fixture_lease" "l" {
  name = "l"
}

provider "fixture" {
  alias = "leased"
  token = ephemeral.fixture_lease.l.token
}

resource "fixture_thing" "b" {
  name        = "b"
  provider    = fixture.leased
  password_wo = ephemeral.fixture_lease.l.token
}

output "echo" {
  value = [for x in [fixture_thing.b.id, { k = 1 }] : provider::fixture::echo(provider::fixture::echo(x))]
}
