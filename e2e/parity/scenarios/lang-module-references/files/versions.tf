terraform {
  required_providers {
    null = { source = "registry.terraform.io/hashicorp/null" }
    time = { source = "registry.terraform.io/hashicorp/time" }
  }
}
