# Taking count away keeps instance 0 as the only one.
terraform {
  required_providers {
    local = {
      source = "registry.terraform.io/hashicorp/local"
    }
    null = {
      source = "registry.terraform.io/hashicorp/null"
    }
    random = {
      source = "registry.terraform.io/hashicorp/random"
    }
  }
}

resource "local_file" "user" {
  filename = "out/user-0.txt"
  content  = "api"
}
