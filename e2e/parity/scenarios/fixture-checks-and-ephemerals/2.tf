# Known now, it fails the plan.
# expect: plan-error
variable "limit" {
  default = 3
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
