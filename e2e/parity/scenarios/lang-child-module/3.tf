# One call moves into a for_each instance, another instance is new, and the second call is gone.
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

module "card" {
  source   = "./modules/card"
  for_each = { api = "Hello", build = "Welcome" }

  name     = each.key
  greeting = each.value
}

moved {
  from = module.first
  to   = module.card["api"]
}

output "label" {
  value = { for name, card in module.card : name => card.label }
}
