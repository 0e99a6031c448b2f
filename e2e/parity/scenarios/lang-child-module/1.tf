# Two calls of a local module, the second fed by an unknown output of the first.
terraform {
  required_providers {
    local = {
      source = "registry.terraform.io/hashicorp/local"
    }
    random = {
      source = "registry.terraform.io/hashicorp/random"
    }
  }
}

module "first" {
  source = "./modules/card"

  name = "api"
}

module "second" {
  source = "./modules/card"

  name     = module.first.label
  greeting = null
}

output "label" {
  value = module.second.label
}
