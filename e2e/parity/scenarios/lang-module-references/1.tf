# The null provider passed by name, a missing output under try, and a provider function of a value that differs at each call.
# expect: pending
provider "null" {
  alias = "other"
}

resource "null_resource" "a" {
  provider = null.other
}

module "one" {
  source    = "./unit"
  providers = { null = null.other }
}

module "many" {
  source    = "./unit"
  count     = 1
  providers = { null = null }
}

resource "terraform_data" "year" {
  input = provider::time::rfc3339_parse(timeadd(timestamp(), "${length(uuid())}s")).year > 2000
}

resource "terraform_data" "unique" {
  input = provider::time::duration_parse("${parseint(substr(uuid(), 0, 6), 16)}s").seconds >= 0
}

output "tried" {
  value = [try(module.one.nope, 1), try(module.many[0].nope, 2), try(module.many.id, 3), module.one.id]
}
