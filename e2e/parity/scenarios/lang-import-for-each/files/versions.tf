terraform {
  required_providers {
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}
