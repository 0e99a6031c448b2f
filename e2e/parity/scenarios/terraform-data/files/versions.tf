terraform {
  required_providers {
    null   = { source = "registry.terraform.io/hashicorp/null" }
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}
