<robot name="arm">
  <material name="steel"><color rgba="0.55 0.6 0.66 1"/></material>
  <material name="paint"><color rgba="0.9 0.45 0.15 1"/></material>
  <link name="base">
    <visual><origin xyz="0 0 0.1"/><geometry><box size="0.6 0.6 0.2"/></geometry><material name="steel"/></visual>
  </link>
  <link name="arm_lower">
    <visual><origin xyz="0 0 0.5"/><geometry><box size="0.2 0.2 1"/></geometry><material name="paint"/></visual>
  </link>
  <link name="arm_upper">
    <visual><origin xyz="0 0 0.25"/><geometry><box size="0.1 0.1 0.5"/></geometry><material name="steel"/></visual>
  </link>
  <joint name="shoulder" type="revolute">
    <parent link="base"/><child link="arm_lower"/><origin xyz="0 0 0.2"/><axis xyz="0 1 0"/>
    <limit lower="-1.5707963268" upper="1.5707963268"/>
  </joint>
  <joint name="reach" type="prismatic">
    <parent link="arm_lower"/><child link="arm_upper"/><origin xyz="0 0 1"/><axis xyz="0 0 1"/>
    <limit lower="-0.4" upper="0"/><mimic joint="shoulder" multiplier="0.1"/>
  </joint>
</robot>
