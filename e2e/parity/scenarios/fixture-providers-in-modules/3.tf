# A pending change defers them again.
provider "fixture" {
  region = "default"
}

provider "fixture" {
  alias  = "east"
  region = "east"
}

resource "fixture_thing" "first" {
  name  = "first"
  value = "two"
}

module "inherits" {
  source = "./outer"
  name   = "inherits"
}

module "passed" {
  source     = "./outer"
  for_each   = toset(["p", "q"])
  name       = each.key
  providers  = { fixture = fixture.east }
  depends_on = [fixture_thing.first]
}

output "regions" {
  value = [module.inherits.region, [for m in module.passed : m.region]]
}
