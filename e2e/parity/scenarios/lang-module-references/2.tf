# Outside try it is an error.
# expect: plan-error
provider "null" {
  alias = "other"
}

module "one" {
  source    = "./unit"
  providers = { null = null.other }
}

output "tried" {
  value = module.one.nope
}
