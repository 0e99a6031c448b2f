# What is switched off is never evaluated with the values that switch it off.
locals {
  none = []
}

variable "parts" {
  default = []
}

module "off" {
  source = "./optional"
}

data "cloudinit_config" "c" {
  part {
    content = "always"
  }

  dynamic "part" {
    for_each = var.parts
    content {
      content = local.none[0]
    }
  }
}

resource "terraform_data" "a" {
  input = module.off.first
}
