terraform {
  required_providers {
    cloudinit = { source = "registry.terraform.io/hashicorp/cloudinit" }
  }
}
